"""How the built-in sheets are made. The program itself never imports this package."""
