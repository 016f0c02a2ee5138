"""HTTP: the server, and the Mini App's page and gate. The features add their routes to a `Site`."""
