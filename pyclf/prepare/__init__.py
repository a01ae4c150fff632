"""Table in, model input out."""
