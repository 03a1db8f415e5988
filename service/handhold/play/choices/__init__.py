"""What a caller may do now, what each choice risks, and which to take next."""
