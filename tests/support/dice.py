def drawn_from(generator):
    """A source of faces for playing many rounds from one seeded generator."""
    return lambda _name, dice: tuple(generator.choices(range(1, dice.sides + 1), k=dice.count))
