import gc
import sys

from bot.cli import main

# A run makes few cycles. Looking for them among every imported class, as the modules load and again
# on the way out, would take a fifth of a short run's time.
gc.set_threshold(20_000)
status = main()
gc.freeze()
sys.exit(status)
