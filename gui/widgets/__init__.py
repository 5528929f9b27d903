"""The widgets that every page is made of. None knows a page."""
