"""What all estimators share: base classes, input checks, errors, tables and explanations."""
