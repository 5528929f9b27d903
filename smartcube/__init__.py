"""Everything smartcube knows and does, apart from packets (`protocols`) and windows (`gui`)."""
