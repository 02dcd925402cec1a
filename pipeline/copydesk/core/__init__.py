"""What every layer shares: the result, errors, spans, atomic files and printable text."""
