"""The view that answers “Where does my time go?”."""
