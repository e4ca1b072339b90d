"""What the Makefile runs: the tests, and the checks of the site and of installation."""
