"""Pictures of the cube: in 3D, as a net, and in the sticker editor."""
