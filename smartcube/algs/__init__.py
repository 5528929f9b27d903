"""Cases, what an algorithm costs a pair of hands, and sheets: built in, or the user's own."""
