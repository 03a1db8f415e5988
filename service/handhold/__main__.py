from handhold.cli import main

main(prog_name="handhold")
