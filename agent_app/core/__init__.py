"""What every layer shares: results, events, errors, traces and a call's context."""
