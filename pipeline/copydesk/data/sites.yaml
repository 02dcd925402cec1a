# How to tell a site's machinery from its articles. Names are globs, in lower case.

# A folder that holds one of these is the top of a site, or of its built copy.
settings: [
  hugo.toml, hugo.y*ml, hugo.json, config.toml, archetypes, _config.y*ml, .eleventy.*,
  eleventy.config.*, mkdocs.y*ml, zensical.toml, conf.py, docusaurus.config.*, astro.config.*,
  _quarto.y*ml, gatsby-config.*, next.config.*, nuxt.config.*, svelte.config.*, vite.config.*,
  .vitepress, .vuepress, book.toml, pelicanconf.py, antora*.yml, myst.yml, _pkgdown.yml,
  "*.lektorproject", .nojekyll, .buildinfo, sitemap.xml,
]

# In a site, an HTML fragment or a Word document is an article only under one of these.
content: [
  articles, blog, content, drafts, _drafts, news, posts, _posts, stories,
]

# In or out of a site, these folders hold templates,
templates: [
  _extensions, _includes, _layouts, _partials, _templates, archetypes, components, layouts,
  overrides, partials, shortcodes, templates, theme, themes,
]

# and these hold what a program built, fetched or serves as it is.
built: [
  _book, _build, _freeze, _site, _static, bower_components, build, coverage, dist, htmlcov, public,
  site-packages, site_libs, static, target, vendor, "*_files",
]

# A built page may stand beside the file that it was rendered from.
rendered_from: [.qmd, .Rmd, .rmd, .ipynb, .rst, .adoc]

# An HTML file says what it is with one of these patterns, outside its code samples and scripts.
built_marks:
  - <meta\b(?=[^<>]*\bname=["']?generator)[^<>]*\b(antora|asciidoctor|astro|bookdown|bridgetown|docutils|docusaurus|doxygen|eleventy|gatsby|gitbook|hexo|hugo|javadoc|jekyll|mdbook|mkdocs|nikola|pdoc|pelican|pkgdown|quarto|rustdoc|sphinx|starlight|vitepress|vuepress|zensical|zola)
  - <meta\b(?=[^<>]*\bhttp-equiv=["']?refresh)[^<>]*\burl=
template_marks:
  - \{%-?\s*(assign|block|extends|for|from|if|import|load|macro|set|unless)\b
  - \{\{-?\s*([.$#>!{]|(block|body|content|define|if|partial|range|template|title|with)\b)
  - <\?(php|=)
  - <%[=\-\s]
