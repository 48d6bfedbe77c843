"""What every layer shares: errors, arrays, records, checks and safe writes."""
