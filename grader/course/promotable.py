"""The kinds of warning that a lab may turn into errors."""

# Kinds that the simulator may report as warnings.
PROMOTABLE_KINDS = [
    "barrier-divergence",
    "device-pointer-on-host",
    "division-by-zero",
    "false-sharing",
    "host-pointer-on-device",
    "invalid-call",
    "invalid-copy",
    "invalid-free",
    "invalid-launch",
    "leak",
    "missing-sync",
    "race",
    "uninitialized-read",
    "use-after-free",
    "wrong-device",
]
