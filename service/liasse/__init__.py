"""Liasse reads documents in the background.

The public surface is the HTTP API, the command line and the files on disk. The modules of this
package are internal.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
