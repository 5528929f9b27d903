"""What a person is doing with the cube. `base.py` has the face that every activity shows."""
