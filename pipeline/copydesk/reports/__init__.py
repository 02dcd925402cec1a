"""Every way of showing a result.

`summary` has the JSON and the phrases that all reports share. The renderers are `terminal`, `html`,
`markdown` (for Prefect), `annotations` (GitHub and SARIF) and `night`.
"""
