"""`python -m polarize` runs the command."""

from polarize.cli import main

if __name__ == "__main__":
    main()
