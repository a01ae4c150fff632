"""Models and results out: pictures, reports, model files and Python source."""
