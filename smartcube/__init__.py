"""Everything smartcube knows and does, apart from packets (`protocols`) and windows (`gui`)."""

__version__ = "0.2.0"
