"""From columns and labels to a matrix and targets, by one plan that a model keeps."""
