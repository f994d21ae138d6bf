"""From pixels to words: find the lines, then read each."""

import sys

# Importing OpenVINO reports to Intel through this package, unless the package cannot be imported.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
