fts_open$INODE64  wrap  @x86_64
fts_open  wrap  @arm64
fts_open_b$INODE64  wrap  @x86_64
fts_open_b  wrap  @arm64
fts_read$INODE64  wrap  @x86_64
fts_read  wrap  @arm64
fts_children$INODE64  wrap  @x86_64
fts_children  wrap  @arm64
fts_set$INODE64  wrap  @x86_64
fts_set  wrap  @arm64
fts_close$INODE64  wrap  @x86_64
fts_close  wrap  @arm64
ftw$INODE64  wrap  @x86_64
ftw  wrap  @arm64
nftw$INODE64  wrap  @x86_64
nftw  wrap  @arm64
glob$INODE64  wrap  @x86_64
glob  wrap  @arm64
glob_b$INODE64  wrap  @x86_64
glob_b  wrap  @arm64
globfree  wrap
wordexp  wrap
wordfree  forward
