int table[64], optional;
