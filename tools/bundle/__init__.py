"""What `gui/smartcube.spec` leaves out of the app, and the notices for what it puts in."""
