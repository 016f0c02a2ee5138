"""What people see. Every function here is pure: a reader's voice and some state in, a screen out."""
