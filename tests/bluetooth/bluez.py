"""A stand-in for BlueZ, so that unmodified bleak can meet simulated cubes with no radio."""

import asyncio
from time import monotonic

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from protocols.discovery import advertisement
from protocols.operations import Read, Subscribe, Write
from smartcube.cube.notation import parse
from smartcube.cube.state import SOLVED
from smartcube.simulation.cube import SimulatedCube

ADAPTER_PATH = "/org/bluez/hci0"
ADAPTER, DEVICE = "org.bluez.Adapter1", "org.bluez.Device1"
SERVICE, CHARACTERISTIC = "org.bluez.GattService1", "org.bluez.GattCharacteristic1"
OBJECTS, PROPERTIES = "org.freedesktop.DBus.ObjectManager", "org.freedesktop.DBus.Properties"
SIGNATURES = {
    **dict.fromkeys(["Address", "Name", "Alias", "UUID"], "s"),
    **dict.fromkeys(["Adapter", "Device", "Service"], "o"),
    **dict.fromkeys(["Powered", "Connected", "ServicesResolved"], "b"),
    **dict.fromkeys(["Roles", "Flags", "UUIDs"], "as"),
    **{"RSSI": "n", "Value": "ay", "ManufacturerData": "a{qv}"},
}


class RefusedError(Exception):
    """A D-Bus error's name and text."""


def variants(properties):
    return {name: Variant(SIGNATURES[name], value) for name, value in properties.items()}


def now():
    return monotonic() * 1000


class RadioCube:
    """A simulated cube as the radio sees it. Tests change its fields as they go."""

    def __init__(self, bluez, protocol, state=SOLVED, **changes):
        self.bluez = bluez
        self.simulated = SimulatedCube(protocol, state)
        self.services = protocol.services
        self.name = protocol.example.name
        self.address = protocol.example.mac or "C0:FF:EE:00:00:01"
        self.manufacturer_data = advertisement(protocol, protocol.example)
        self.rssi = -60
        self.awake = True
        self.mute = False
        self.connected = False
        self.connections = 0
        self.subscribed = set()
        self.operations = []
        self.uuids = {}
        vars(self).update(changes)
        self.path = f"{ADAPTER_PATH}/dev_{self.address.replace(':', '_').replace('-', '_')}"

    def turn(self, moves):
        for move in parse(moves).expand():
            self.notify(self.simulated.turn(move, now()))

    def sleep(self):
        self.awake = False
        self.disconnect()

    def advertise(self):
        data = {company: Variant("ay", value) for company, value in self.manufacturer_data.items()}
        heard = {"RSSI": self.rssi, "ManufacturerData": data}
        heard |= {"Name": self.name} if self.name else {}
        heard["Alias"] = self.name or self.address.replace(":", "-")
        if self.path in self.bluez.objects:
            self.bluez.change(self.path, **heard)
        else:
            heard |= {"Address": self.address, "Adapter": ADAPTER_PATH}
            self.bluez.add(self.path, DEVICE, Connected=False, ServicesResolved=False, **heard)

    def connect(self):
        if not self.awake:
            raise RefusedError("org.bluez.Error.Failed", "Software caused connection abort")
        self.connected = True
        self.connections += 1
        self.bluez.change(self.path, Connected=True)
        for number, (service, characteristics) in enumerate(self.services.items(), 1):
            parent = f"{self.path}/service{number:02x}00"
            self.bluez.add(parent, SERVICE, UUID=service, Device=self.path)
            for index, (uuid, flags) in enumerate(characteristics.items(), 1):
                path = f"{parent}/char{number:02x}{index:02x}"
                self.uuids[path] = uuid
                self.bluez.add(path, CHARACTERISTIC, UUID=uuid, Service=parent, Flags=list(flags))
        self.bluez.change(self.path, UUIDs=list(self.services), ServicesResolved=True)

    def disconnect(self):
        if self.connected:
            self.connected = False
            self.subscribed.clear()
            self.bluez.change(self.path, Connected=False, ServicesResolved=False)

    def operate(self, member, path, body):
        if not self.connected:
            raise RefusedError("org.bluez.Error.Failed", "Not connected")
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
        self.operations.append(operation)
        answers = self.simulated.perform(operation, now())
        if member == "ReadValue":
            value = b"" if self.mute or not answers else answers[0].data
            self.bluez.change(path, Value=value)  # BlueZ announces what was read, too.
            return "ay", [value]
        if member == "StartNotify":
            self.subscribed.add(path)
        self.notify(answers)
        return None

    def notify(self, notifications):
        for uuid, data in notifications:
            for path in self.subscribed:
                if self.uuids[path] == uuid and not self.mute:
                    self.bluez.change(path, Value=data)


class BlueZ:
    def __init__(self, address):
        self.address = address
        self.objects = {}
        self.cubes = []
        self.scanners = set()
        self.calls = []
        self.refusals = {}
        """By method: the error to answer with."""
        self.delays = {}
        """By method: the seconds that it takes."""
        self._late = set()

    async def start(self):
        self._bus = await MessageBus(self.address).connect()
        self._bus.add_message_handler(self._handle)
        await self._bus.request_name("org.bluez")
        self.add(ADAPTER_PATH, ADAPTER, Powered=True, Roles=["central"])
        self._radio = asyncio.create_task(self._transmit())

    async def stop(self):
        """Die without a word, as a crashed BlueZ does."""
        self._radio.cancel()
        for handle in self._late:
            handle.cancel()
        self._bus.disconnect()
        await self._bus.wait_for_disconnect()
        self.objects.clear()
        self.scanners.clear()
        for cube in self.cubes:
            cube.connected = False
            cube.subscribed.clear()

    def cube(self, protocol, state=SOLVED, **changes):
        self.cubes.append(RadioCube(self, protocol, state, **changes))
        return self.cubes[-1]

    def add(self, path, interface, **properties):
        if path not in self.objects:
            self.objects[path] = interface, properties
            body = [path, {interface: variants(properties)}]
            self._signal("/", OBJECTS, "InterfacesAdded", "oa{sa{sv}}", body)

    def remove(self, path):
        self._signal("/", OBJECTS, "InterfacesRemoved", "oas", [path, [self.objects.pop(path)[0]]])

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
            await asyncio.sleep(0.05)

    def _advertise(self):
        for cube in self.cubes:
            if self.scanners and cube.awake and not cube.connected:
                cube.advertise()

    def _handle(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        self.calls.append(call.member)
        if call.member == "Disconnect":
            for handle in self._late:  # It calls off a connection that is being made.
                handle.cancel()
        if delay := self.delays.get(call.member):
            self._late.add(asyncio.get_running_loop().call_later(delay, self._reply, call))
        else:
            self._reply(call)
        return True

    def _reply(self, call):
        try:
            self._bus.send(Message.new_method_return(call, *self._answer(call) or ()))
        except RefusedError as error:
            self._bus.send(Message.new_error(call, *error.args))

    def _answer(self, call):
        if call.member in self.refusals:
            raise RefusedError(*self.refusals[call.member])
        if call.member == "GetManagedObjects":
            tree = {path: {kind: variants(held)} for path, (kind, held) in self.objects.items()}
            return "a{oa{sa{sv}}}", [tree]
        if call.path not in self.objects:
            raise RefusedError("org.freedesktop.DBus.Error.UnknownObject", call.path)
        cube = next((cube for cube in self.cubes if call.path.startswith(cube.path)), None)
        match call.member:
            case "StartDiscovery":
                if call.sender in self.scanners:
                    raise RefusedError("org.bluez.Error.InProgress", "Already in progress")
                self.scanners.add(call.sender)
                self._advertise()
            case "StopDiscovery":
                self.scanners.discard(call.sender)
            case "Connect":
                cube.connect()
            case "Disconnect":
                cube.disconnect()
            case "StartNotify" | "ReadValue" | "WriteValue":
                return cube.operate(call.member, call.path, call.body)
        return None
