"""`python -m boardwright` is the `boardwright` command."""

from boardwright.cli import main

if __name__ == "__main__":
    main()
