"""Reading tables, and turning columns into named yes/no conditions."""
