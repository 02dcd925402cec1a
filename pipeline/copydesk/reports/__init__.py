"""Every way of showing a result: terminal, JSON, HTML, Markdown, GitHub and SARIF."""
