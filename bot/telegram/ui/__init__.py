"""What people see. Every function here is pure: a reader's locale and a view in, a screen out."""
