"""A search in other processes: in a race, or shared out by cubes."""
