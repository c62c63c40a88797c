"""Python for the browser: Pyodide, numpy and the course's own code, served by the site itself."""
