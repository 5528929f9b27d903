"""The Bluetooth connection, and the drivers that run a session over a source."""
