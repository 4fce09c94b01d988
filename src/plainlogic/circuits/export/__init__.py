"""A model as a file that runs without plainlogic. Each target has a module with one function."""
