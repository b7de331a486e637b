"""What users write: the matrix and op lists, combined with flags into a request."""
