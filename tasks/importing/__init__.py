"""`triptych import`: stores the files and tables that a user brings, and reports on them."""
