__error  forward  __errno_location
