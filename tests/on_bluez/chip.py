"""A virtual Bluetooth 4.0 controller, and the link between two of them.

Bumble's own controller has no scan responses, accept list, duplicate filter, cancel or reset.
"""

import asyncio
from itertools import count
from random import randbytes, randint
from struct import pack, unpack_from

from bumble import hci

SUPPORTED = sum(
    hci.HCI_SUPPORTED_COMMANDS_MASKS[opcode]
    for opcode in (
        hci.HCI_READ_BD_ADDR_COMMAND,
        hci.HCI_LE_READ_BUFFER_SIZE_COMMAND,
        hci.HCI_LE_READ_FILTER_ACCEPT_LIST_SIZE_COMMAND,
        hci.HCI_LE_CLEAR_FILTER_ACCEPT_LIST_COMMAND,
    )
)
"""Of the commands that a host asks about before it uses them."""
FIXED_ANSWERS = {
    hci.HCI_SET_EVENT_MASK_COMMAND: b"",
    hci.HCI_LE_SET_EVENT_MASK_COMMAND: b"",
    hci.HCI_LE_SET_RANDOM_ADDRESS_COMMAND: b"",
    hci.HCI_LE_SET_ADVERTISING_PARAMETERS_COMMAND: b"",
    hci.HCI_LE_SET_ADVERTISING_DATA_COMMAND: b"",
    hci.HCI_LE_SET_SCAN_RESPONSE_DATA_COMMAND: b"",
    hci.HCI_LE_SET_ADVERTISING_ENABLE_COMMAND: b"",
    hci.HCI_READ_LOCAL_VERSION_INFORMATION_COMMAND: pack("<BHBHH", 6, 0, 6, 0xFFFF, 0),
    hci.HCI_READ_LOCAL_SUPPORTED_COMMANDS_COMMAND: SUPPORTED.to_bytes(64, "little"),
    hci.HCI_READ_LOCAL_SUPPORTED_FEATURES_COMMAND: bytes.fromhex("0000000060000000"),  # LE only
    hci.HCI_READ_BUFFER_SIZE_COMMAND: pack("<HBHH", 27, 0, 8, 0),
    hci.HCI_LE_READ_BUFFER_SIZE_COMMAND: pack("<HB", 27, 8),
    hci.HCI_LE_READ_LOCAL_SUPPORTED_FEATURES_COMMAND: bytes(8),
    hci.HCI_LE_READ_ADVERTISING_PHYSICAL_CHANNEL_TX_POWER_COMMAND: b"\0",
    hci.HCI_LE_READ_FILTER_ACCEPT_LIST_SIZE_COMMAND: b"\x08",
    hci.HCI_LE_READ_SUPPORTED_STATES_COMMAND: bytes.fromhex("ffffffff1f000000"),
}
ADVERTISEMENT, SCAN_RESPONSE = 0, 4
BY_THIS_END = hci.HCI_CONNECTION_TERMINATED_BY_LOCAL_HOST_ERROR
TIMED_OUT = hci.HCI_CONNECTION_TIMEOUT_ERROR


def later(seconds, *call):
    return asyncio.get_running_loop().call_later(seconds, *call)


class Chip:
    def __init__(self, address):
        self.peer = b"\0" + bytes.fromhex(address.replace(":", ""))[::-1]
        """The type of its address, and the address, as commands and events name it."""
        self.send = None
        """Takes a packet to the chip's host."""
        self.links = {}
        self.hesitation = 0
        """Seconds that the next scan takes to start. The kernel waits up to 2."""
        self.reset()

    def reset(self):
        self._is_scanning = self._asks_more = self._is_selective = self._reports_once = False
        self._accepted, self._reported = set(), set()
        self._dialling = None
        for link in list(self.links.values()):
            link.close({link.other(self): TIMED_OUT})

    def on_packet(self, packet):
        (word,) = unpack_from("<H", packet, 1)
        if packet[0] == hci.HCI_COMMAND_PACKET:
            self._obey(word, packet[4:])
        elif link := self.links.get(word & 0xFFF):
            link.waiting.append((self, word >> 12 & 1, packet[5:]))

    def hear(self, cube):
        """A cube has advertised: connect to it, or report it."""
        peer, dialling = cube.chip.peer, self._dialling
        if dialling and peer in (self._accepted if dialling[4] else [dialling[5:12]]):
            self._dialling = None
            Link(self, cube, timing=dialling[15:21])
        elif self._is_scanning and (peer in self._accepted or not self._is_selective):
            self._report(peer, ADVERTISEMENT, cube.advertisement)
            if self._asks_more:
                self._report(peer, SCAN_RESPONSE, cube.scan_response)

    def event(self, code, data):
        later(0, self.send, bytes([hci.HCI_EVENT_PACKET, code, len(data)]) + data)

    def le_event(self, code, data):
        self.event(hci.HCI_LE_META_EVENT, bytes([code]) + data)

    def _report(self, peer, kind, data):
        if not (self._reports_once and (peer, kind) in self._reported):
            self._reported.add((peer, kind))
            rssi = pack("b", randint(-63, -57))  # BlueZ passes on only what has changed.
            report = bytes([1, kind]) + peer + bytes([len(data)]) + data + rssi
            self.le_event(hci.HCI_LE_ADVERTISING_REPORT_EVENT, report)

    def _obey(self, opcode, data):
        def done(result=b"", status=0):
            self.event(hci.HCI_COMMAND_COMPLETE_EVENT, pack("<BHB", 1, opcode, status) + result)

        def begun(status=0):
            self.event(hci.HCI_COMMAND_STATUS_EVENT, pack("<BBH", status, 1, opcode))

        handle = data[:2]
        link = self.links.get(int.from_bytes(handle, "little"))
        match opcode:
            case _ if opcode in FIXED_ANSWERS:
                done(FIXED_ANSWERS[opcode])
            case hci.HCI_RESET_COMMAND:
                self.reset()
                done()
            case hci.HCI_READ_BD_ADDR_COMMAND:
                done(self.peer[1:])
            case hci.HCI_LE_RAND_COMMAND:
                done(randbytes(8))
            case hci.HCI_LE_SET_SCAN_PARAMETERS_COMMAND:
                self._asks_more, self._is_selective = data[0], data[6] & 1
                done()
            case hci.HCI_LE_SET_SCAN_ENABLE_COMMAND if self.hesitation:
                later(self.hesitation, self._obey, opcode, data)
                self.hesitation = 0
            case hci.HCI_LE_SET_SCAN_ENABLE_COMMAND:
                self._is_scanning, self._reports_once = data
                self._reported.clear()
                done()
            case hci.HCI_LE_CLEAR_FILTER_ACCEPT_LIST_COMMAND:
                self._accepted.clear()
                done()
            case hci.HCI_LE_ADD_DEVICE_TO_FILTER_ACCEPT_LIST_COMMAND:
                self._accepted.add(data)
                done()
            case hci.HCI_LE_REMOVE_DEVICE_FROM_FILTER_ACCEPT_LIST_COMMAND:
                self._accepted.discard(data)
                done()
            case hci.HCI_LE_CREATE_CONNECTION_COMMAND:
                begun(hci.HCI_COMMAND_DISALLOWED_ERROR if self._dialling else 0)
                self._dialling = self._dialling or data
            case hci.HCI_LE_CREATE_CONNECTION_CANCEL_COMMAND if self._dialling:
                self._dialling = None
                done()
                status = bytes([hci.HCI_UNKNOWN_CONNECTION_IDENTIFIER_ERROR])
                self.le_event(hci.HCI_LE_CONNECTION_COMPLETE_EVENT, status + bytes(17))
            case hci.HCI_LE_CREATE_CONNECTION_CANCEL_COMMAND:
                done(status=hci.HCI_COMMAND_DISALLOWED_ERROR)
            case hci.HCI_DISCONNECT_COMMAND if link:
                begun()
                link.hang_up(self, reason=data[2])
            case hci.HCI_LE_READ_REMOTE_FEATURES_COMMAND if link:
                begun()
                self.le_event(
                    hci.HCI_LE_READ_REMOTE_FEATURES_COMPLETE_EVENT, b"\0" + handle + bytes(8)
                )
            case hci.HCI_DISCONNECT_COMMAND | hci.HCI_LE_READ_REMOTE_FEATURES_COMMAND:
                begun(hci.HCI_UNKNOWN_CONNECTION_IDENTIFIER_ERROR)
            case _:
                done(status=hci.HCI_UNKNOWN_HCI_COMMAND_ERROR)


class Link:
    """Packets cross only at a connection event, so a read takes two intervals."""

    _handles = count(1)

    def __init__(self, adapter, cube, timing):
        """`timing` is what the kernel asked for: the longest interval, latency and timeout."""
        self.handle, self.cube = next(self._handles), cube
        self.waiting = []
        self._ends = adapter, cube.chip
        self._timeout = unpack_from("<H", timing, 4)[0] / 100
        self._silence = 0
        self._reasons = None
        for role, chip in enumerate(self._ends):
            chip.links[self.handle] = self
            news = pack("<BHB", 0, self.handle, role) + self.other(chip).peer + timing + b"\0"
            chip.le_event(hci.HCI_LE_CONNECTION_COMPLETE_EVENT, news)
        self._timer = later(cube.interval, self._exchange)

    def other(self, chip):
        return self._ends[chip is self._ends[0]]

    def hang_up(self, chip, reason=hci.HCI_REMOTE_USER_TERMINATED_CONNECTION_ERROR):
        """At the next event. With a gyro, there is never a moment when nothing waits."""
        self._reasons = {chip: BY_THIS_END, self.other(chip): reason}

    def close(self, reasons):
        """An end that has no reason is told nothing."""
        self._timer.cancel()
        for chip in self._ends:
            del chip.links[self.handle]
        for chip, reason in reasons.items():
            chip.event(hci.HCI_DISCONNECTION_COMPLETE_EVENT, pack("<BHB", 0, self.handle, reason))

    def _exchange(self):
        self._timer = later(self.cube.interval, self._exchange)
        self._silence = 0 if self.cube.is_in_range else self._silence + self.cube.interval
        if self._silence > self._timeout:
            self.close(dict.fromkeys(self._ends, TIMED_OUT))
        elif not self._silence:
            packets, self.waiting = self.waiting, []
            for packet in packets:
                self._deliver(*packet)
            if self._reasons:
                self.close(self._reasons)

    def _deliver(self, sender, is_continued, data):
        flags = 0x1000 if is_continued else 0x2000
        header = pack("<BHH", hci.HCI_ACL_DATA_PACKET, self.handle | flags, len(data))
        later(0, self.other(sender).send, header + data)
        sender.event(hci.HCI_NUMBER_OF_COMPLETED_PACKETS_EVENT, pack("<BHH", 1, self.handle, 1))
