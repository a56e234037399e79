"""Setting an exercise for each student of a class, and marking their answers."""
