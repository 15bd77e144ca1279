"""The release, for modules that cannot import the package that imports them."""

__version__ = "0.2.0"
