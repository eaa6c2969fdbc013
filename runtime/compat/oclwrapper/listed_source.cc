// Old scripts list this file among their sources. What it held is now inline in the headers, or in the library.
