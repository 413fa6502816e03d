texture_sources = files()
