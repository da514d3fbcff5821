import os
import signal

# A search that touches memory before committing it then crashes here, as it would on Windows.
os.environ.setdefault("FCSOLVE_STRICT_MEMORY", "1")

# A shell's background job ignores Ctrl-C, and would pass that on to the processes that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
