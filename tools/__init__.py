"""Programs that make the data that comes with smartcube. The app never imports them."""
