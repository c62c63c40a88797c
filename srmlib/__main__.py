"""`python -m srmlib`, for where the `srmlib` command is not on the PATH."""

from srmlib.cli import main

if __name__ == "__main__":
    main(prog_name="srmlib")
