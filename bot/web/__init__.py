"""The Mini App: a second front end over the same services. `site.py` puts it together."""
