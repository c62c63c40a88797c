"""What Jupyter sent along with the cell that is running."""

import sys
from typing import Any


def cell_request() -> dict[str, Any]:
    """The message that the kernel is answering. Outside a kernel it is empty, and IPython is not imported."""
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
