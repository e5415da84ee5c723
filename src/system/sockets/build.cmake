# inet_net_pton, and the DNS message parser that netdb exports.
target_link_libraries(mydyld PRIVATE resolv)
