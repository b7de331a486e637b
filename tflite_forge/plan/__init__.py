"""Turns an op set into the list of files to compile."""
