"""A stand-in for BlueZ, so that unmodified bleak can meet simulated cubes with no radio.

It is as slow and as forgetful as the real one was seen to be in `tests/on_bluez`.
"""

import asyncio
from time import monotonic

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from protocols.discovery import advertisement
from protocols.operations import Read, Subscribe, Write
from smartcube.cube.notation import parse
from smartcube.cube.state import SOLVED
from smartcube.simulation.cube import SimulatedCube

ADAPTER_PATH, SECOND_ADAPTER_PATH = "/org/bluez/hci0", "/org/bluez/hci1"
ADAPTER, DEVICE = "org.bluez.Adapter1", "org.bluez.Device1"
SERVICE, CHARACTERISTIC = "org.bluez.GattService1", "org.bluez.GattCharacteristic1"
OBJECTS, PROPERTIES = "org.freedesktop.DBus.ObjectManager", "org.freedesktop.DBus.Properties"
SIGNATURES = {
    **dict.fromkeys(["Address", "Name", "Alias", "UUID"], "s"),
    **dict.fromkeys(["Adapter", "Device", "Service"], "o"),
    **dict.fromkeys(["Powered", "Connected", "ServicesResolved"], "b"),
    **dict.fromkeys(["Roles", "Flags", "UUIDs"], "as"),
    **{"RSSI": "n", "MTU": "q", "Value": "ay", "ManufacturerData": "a{qv}"},
}
FAILED, BUSY = "org.bluez.Error.Failed", "org.bluez.Error.InProgress"


class RefusedError(Exception):
    """A D-Bus error's name and text."""


def variants(properties):
    return {name: Variant(SIGNATURES[name], value) for name, value in properties.items()}


def now():
    return monotonic() * 1000


class Peripheral:
    """A simulated cube as a radio sees it. Tests change its fields as they go."""

    def __init__(self, protocol, state=SOLVED, **changes):
        self.simulated = SimulatedCube(protocol, state)
        self.services = protocol.services
        self.name = protocol.example.name
        self.address = protocol.example.mac or "C0:FF:EE:00:00:01"
        self.manufacturer_data = advertisement(protocol, protocol.example)
        self.interval = 0.05
        """Seconds between connection events. A request and its answer take two."""
        self.mtu = 247
        self.awake = True
        vars(self).update(changes)

    def turn(self, moves):
        for move in parse(moves).expand():
            self.notify(self.simulated.turn(move, now()))

    def sleep(self):
        self.awake = False
        self.disconnect()


class RadioCube(Peripheral):
    def __init__(self, bluez, *arguments, **changes):
        self.bluez = bluez
        self.rssi = -60
        self.mute = False
        self.connected = False
        self.connections = 0
        self.subscribed = set()
        self.operations = []
        self.uuids = {}
        self.last_heard = monotonic()
        super().__init__(*arguments, **changes)
        self.leaf = f"dev_{self.address.replace(':', '_').replace('-', '_')}"
        self.path = f"{ADAPTER_PATH}/{self.leaf}"
        """Each adapter has an object for the cube. This is the one last connected to."""

    def advertise(self, adapter=ADAPTER_PATH):
        self.last_heard, path = monotonic(), f"{adapter}/{self.leaf}"
        data = {company: Variant("ay", value) for company, value in self.manufacturer_data.items()}
        heard = {"RSSI": self.rssi, "ManufacturerData": data}
        heard |= {"Name": self.name} if self.name else {}
        heard["Alias"] = self.name or self.address.replace(":", "-")
        if path in self.bluez.objects:
            self.bluez.change(path, **heard)
        else:
            heard |= {"Address": self.address, "Adapter": adapter}
            self.bluez.add(path, DEVICE, Connected=False, ServicesResolved=False, **heard)

    def connect(self, adapter=ADAPTER_PATH):
        self.connected, self.path = True, f"{adapter}/{self.leaf}"
        self.connections += 1
        self.bluez.change(self.path, Connected=True)
        for number, (service, characteristics) in enumerate(self.services.items(), 1):
            parent = f"{self.path}/service{number:02x}00"
            self.bluez.add(parent, SERVICE, UUID=service, Device=self.path)
            for index, (uuid, flags) in enumerate(characteristics.items(), 1):
                path = f"{parent}/char{number:02x}{index:02x}"
                self.uuids[path] = uuid
                described = {"UUID": uuid, "Service": parent, "Flags": list(flags), "MTU": self.mtu}
                self.bluez.add(path, CHARACTERISTIC, **described)
        self.bluez.change(self.path, UUIDs=list(self.services), ServicesResolved=True)

    def disconnect(self):
        if self.connected:
            self.connected, self.last_heard = False, monotonic()
            self.subscribed.clear()
            self.bluez.change(self.path, Connected=False, ServicesResolved=False)

    async def operate(self, member, path, body):
        uuid = self.uuids[path]
        if member == "StartNotify":
            operation, needs = Subscribe(uuid), "notify"
        elif member == "ReadValue":
            operation, needs = Read(uuid), "read"
        else:
            operation = Write(uuid, bytes(body[0]), body[1]["type"].value == "request")
            needs = "write" if operation.response else "write-without-response"
        if needs not in self.bluez.objects[path][1]["Flags"]:
            raise RefusedError("org.bluez.Error.NotSupported", "Operation is not supported")
        is_answered = needs != "write-without-response"
        if not is_answered and len(operation.data) > self.mtu - 3:
            raise RefusedError(FAILED, "Failed to initiate write")
        await self._cross(is_answered)
        self.operations.append(operation)
        answers = self.simulated.perform(operation, now())
        if member == "StartNotify":
            self.subscribed.add(path)
        if member != "ReadValue":
            self.notify(answers)
        await self._cross(is_answered)
        if member == "ReadValue":
            value = b"" if self.mute or not answers else answers[0].data
            self.bluez.change(path, Value=value)  # BlueZ announces what was read, too.
            return "ay", [value]
        return None

    def notify(self, notifications):
        for uuid, data in notifications:
            for path in self.subscribed:
                if self.uuids[path] == uuid and not self.mute:
                    self.bluez.change(path, Value=data[: self.mtu - 3])

    async def _cross(self, is_waited_for):
        await asyncio.sleep(self.interval if is_waited_for else 0)
        if not self.connected:
            raise RefusedError(FAILED, "Not connected")


class BlueZ:
    def __init__(self, address):
        self.address = address
        self.objects = {}
        self.cubes = []
        self.scanners = set()
        """Who is scanning, and with which adapter."""
        self.calls = []
        self.refusals = {}
        """By method: the error to answer with."""
        self.delays = {}
        """By method: the seconds that it takes. The real `Disconnect` takes over 2."""
        self.memory = 0.5
        """Seconds until a silent device is forgotten. The real one takes 30 to 40."""
        self.starts_to_lose = 0
        """Of two `StartDiscovery` at once one is never answered, and its caller is then refused."""
        self._unanswered = set()
        self._under_way = {}

    async def start(self):
        self._bus = await MessageBus(self.address).connect()
        self._bus.add_message_handler(self._handle)
        await self._bus.request_name("org.bluez")
        self.plug_in()
        self._radio = asyncio.create_task(self._transmit())

    async def stop(self):
        """Die without a word, as a crashed BlueZ does."""
        for task in self._radio, *self._under_way:
            task.cancel()
        self._bus.disconnect()
        await self._bus.wait_for_disconnect()
        self.objects.clear()
        self.scanners.clear()
        for cube in self.cubes:
            cube.connected = False
            cube.subscribed.clear()

    async def shut_down(self):
        """End in good order, as `systemctl stop` has it do."""
        self.unplug()
        await self._bus.release_name("org.bluez")
        await self.stop()

    def plug_in(self, adapter=ADAPTER_PATH):
        self.add(adapter, ADAPTER, Powered=True, Roles=["central"])

    def unplug(self, adapter=ADAPTER_PATH):
        for cube in self.cubes:
            if cube.path.startswith(adapter):
                cube.disconnect()
        self.scanners = {each for each in self.scanners if adapter not in each}
        self.change(adapter, Powered=False)
        self.remove(adapter)

    def cube(self, protocol, state=SOLVED, **changes):
        self.cubes.append(RadioCube(self, protocol, state, **changes))
        return self.cubes[-1]

    def add(self, path, interface, **properties):
        if path not in self.objects:
            self.objects[path] = interface, properties
            body = [path, {interface: variants(properties)}]
            self._signal("/", OBJECTS, "InterfacesAdded", "oa{sa{sv}}", body)

    def remove(self, top):
        """With all that is under it."""
        for path in [path for path in reversed(self.objects) if path.startswith(top)]:
            interface, _ = self.objects.pop(path)
            self._signal("/", OBJECTS, "InterfacesRemoved", "oas", [path, [interface]])

    def change(self, path, **changed):
        interface, properties = self.objects[path]
        properties.update(changed)
        body = [interface, variants(changed), []]
        self._signal(path, PROPERTIES, "PropertiesChanged", "sa{sv}as", body)

    def _signal(self, *parts):
        self._bus.send(Message.new_signal(*parts))

    async def _transmit(self):
        while True:
            self._advertise()
            for cube in self.cubes:
                if cube.connected:
                    cube.notify(cube.simulated.tick(now()))
                elif not cube.awake and monotonic() - cube.last_heard > self.memory:
                    self._forget(cube)
            await asyncio.sleep(0.05)

    def _advertise(self):
        for cube in self.cubes:
            if cube.awake and not cube.connected:
                for adapter in {adapter for _, adapter in self.scanners}:
                    cube.advertise(adapter)

    def _forget(self, cube):
        if not any(cube.leaf in call.path for call in self._under_way.values()):
            for adapter in ADAPTER_PATH, SECOND_ADAPTER_PATH:
                self.remove(f"{adapter}/{cube.leaf}")

    def _handle(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        self.calls.append(call.member)
        if call.member == "Disconnect":
            for task, earlier in self._under_way.items():
                if earlier.path.startswith(call.path):  # Such as a connection that is being made
                    task.cancel()
        task = asyncio.create_task(self._reply(call))
        self._under_way[task] = call
        task.add_done_callback(self._under_way.pop)
        return True

    async def _reply(self, call):
        await asyncio.sleep(self.delays.get(call.member, 0))
        try:
            self._bus.send(Message.new_method_return(call, *await self._answer(call) or ()))
        except RefusedError as error:
            self._bus.send(Message.new_error(call, *error.args))

    async def _answer(self, call):
        if call.member in self.refusals:
            raise RefusedError(*self.refusals[call.member])
        if call.member == "GetManagedObjects":
            tree = {path: {kind: variants(held)} for path, (kind, held) in self.objects.items()}
            return "a{oa{sa{sv}}}", [tree]
        if call.path not in self.objects:
            raise RefusedError("org.freedesktop.DBus.Error.UnknownObject", call.path)
        cube = next((cube for cube in self.cubes if cube.leaf in call.path), None)
        scanner = call.sender, call.path
        match call.member:
            case "StartDiscovery" | "StopDiscovery" if scanner in self._unanswered:
                raise RefusedError(BUSY, "Operation already in progress")
            case "StartDiscovery" if scanner in self.scanners:
                raise RefusedError(BUSY, "Operation already in progress")
            case "StartDiscovery" if self.starts_to_lose:
                self.starts_to_lose -= 1
                self._unanswered.add(scanner)
                await asyncio.Future()
            case "StartDiscovery":
                self.scanners.add(scanner)
                self._advertise()
            case "StopDiscovery":
                self.scanners.discard(scanner)
                for _, properties in [] if self.scanners else self.objects.values():
                    properties.pop("RSSI", None)
            case "Connect":
                while not cube.awake:
                    await asyncio.sleep(cube.interval)
                cube.connect(call.path.removesuffix(f"/{cube.leaf}"))
            case "Disconnect":
                cube.disconnect()
            case "StartNotify" | "ReadValue" | "WriteValue":
                return await cube.operate(call.member, call.path, call.body)
        return None
