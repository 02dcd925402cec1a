"""Where articles live: finding them, reading them, and delivering the revised ones."""
