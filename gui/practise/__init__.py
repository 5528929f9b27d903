"""The Practise page: the course, drills and blindfold attempts."""
