#include "system/sockets/queries.h"

#include "system/core/translate.h"
#include "system/descriptors/host.h"
#include "system/sockets/address.h"

#include <linux/sockios.h>
#include <linux/tcp.h>
#include <sys/ioctl.h>

// Darwin lists the effective group first, and at most 16 in all.
static void add_other_groups(int descriptor, struct darwin_xucred *credentials) {
    gid_t groups[256];
    socklen_t size = sizeof groups;
    if (getsockopt(descriptor, SOL_SOCKET, SO_PEERGROUPS, groups, &size) != 0)
        return;
    size_t count = credentials->cr_ngroups;
    for (size_t i = 0; i < size / sizeof *groups && count < COUNT_OF(credentials->cr_groups); i++)
        if (groups[i] != credentials->cr_groups[0])
            credentials->cr_groups[count++] = groups[i];
    credentials->cr_ngroups = count;
}

int socket_peer_credentials(int descriptor, struct darwin_xucred *credentials, pid_t *process) {
    struct ucred peer;
    if (getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0)
        return socket_result(-1);
    if (peer.uid == (uid_t)-1) {
        bool could_have_peer = host_socket_option(descriptor, SO_TYPE) == SOCK_STREAM &&
                               host_socket_option(descriptor, SO_DOMAIN) == AF_UNIX;
        return darwin_fail(could_have_peer ? DARWIN_ENOTCONN : DARWIN_EINVAL);
    }
    *process = peer.pid;
    *credentials =
        (struct darwin_xucred){.cr_uid = peer.uid, .cr_ngroups = 1, .cr_groups = {peer.gid}};
    add_other_groups(descriptor, credentials);
    return 0;
}

int darwin_getpeereid(int descriptor, uid_t *user, gid_t *group) {
    struct darwin_xucred credentials;
    if (socket_peer_credentials(descriptor, &credentials, &(pid_t){}) != 0)
        return -1;
    *user = credentials.cr_uid;
    *group = credentials.cr_groups[0];
    return 0;
}

// BSD's number (netinet/tcp_fsm.h) for each of Linux's states, which start at 1.
static const uint8_t tcp_states[] = {
    0,
    4,  // established
    2,  // SYN sent
    3,  // SYN received
    6,  // FIN wait 1
    9,  // FIN wait 2
    10, // time wait
    0,  // closed
    5,  // close wait
    8,  // last ACK
    1,  // listening
    7,  // closing
};

static uint32_t bytes_of_segments(uint64_t segments, uint32_t segment_size) {
    return segments * segment_size < UINT32_MAX ? segments * segment_size : UINT32_MAX;
}

int socket_connection_info(int descriptor, struct darwin_tcp_connection_info *info) {
    struct tcp_info host = {};
    if (getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &host, &(socklen_t){sizeof host}) != 0)
        return socket_result(-1);
    int queued = 0;
    ioctl(descriptor, SIOCOUTQ, &queued);
    *info = (struct darwin_tcp_connection_info){
        .tcpi_state = host.tcpi_state < COUNT_OF(tcp_states) ? tcp_states[host.tcpi_state] : 0,
        .tcpi_snd_wscale = host.tcpi_snd_wscale,
        .tcpi_rcv_wscale = host.tcpi_rcv_wscale,
        .tcpi_options = host.tcpi_options &
                        (TCPI_OPT_TIMESTAMPS | TCPI_OPT_SACK | TCPI_OPT_WSCALE | TCPI_OPT_ECN),
        .tcpi_flags = host.tcpi_ca_state >= TCP_CA_Recovery,
        .tcpi_rto = host.tcpi_rto / 1000,
        .tcpi_maxseg = host.tcpi_snd_mss,
        .tcpi_snd_ssthresh = bytes_of_segments(host.tcpi_snd_ssthresh, host.tcpi_snd_mss),
        .tcpi_snd_cwnd = bytes_of_segments(host.tcpi_snd_cwnd, host.tcpi_snd_mss),
        .tcpi_snd_wnd = host.tcpi_snd_wnd,
        .tcpi_snd_sbbytes = queued,
        .tcpi_rcv_wnd = host.tcpi_rcv_space,
        .tcpi_rttcur = host.tcpi_rtt / 1000,
        .tcpi_srtt = host.tcpi_rtt / 1000,
        .tcpi_rttvar = host.tcpi_rttvar / 1000,
        .tcpi_txpackets = host.tcpi_segs_out,
        .tcpi_txbytes = host.tcpi_bytes_sent,
        .tcpi_txretransmitbytes = host.tcpi_bytes_retrans,
        .tcpi_rxpackets = host.tcpi_segs_in,
        .tcpi_rxbytes = host.tcpi_bytes_received,
        .tcpi_txretransmitpackets = host.tcpi_total_retrans,
    };
    return 0;
}
