"""The gluon fit in eager PyTorch, the way this field's published training scripts are written."""

import timeit

import torch
from torch import Tensor, nn

from common import BLOCKS, NODES, TC, WEIGHTS, WIDTH, parser, report

args = parser(__doc__).parse_args()
torch.set_default_dtype(torch.float64 if args.precision == "double" else torch.float32)
torch.set_num_threads(1)
tensor = lambda a: torch.tensor(a, dtype=torch.get_default_dtype())
work = args.workload
T, anomaly, pressure = (tensor(column)[:, None] for column in (work.temperature, work.anomaly, work.pressure))
nodes, weights = tensor(NODES), tensor(WEIGHTS)
T.requires_grad_()


class Mass(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        pair = lambda out: nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, out))
        self.first = nn.Linear(1, WIDTH)
        self.blocks = nn.ModuleList(pair(WIDTH) for _ in range(BLOCKS))
        self.last = pair(1)

    def forward(self, t: Tensor) -> Tensor:
        h = self.first(t)
        for block in self.blocks:
            h = h + block(h)
        return nn.functional.softplus(self.last(h))


def bose(x: Tensor) -> Tensor:
    return -(weights * torch.log1p(-torch.exp(-torch.sqrt(nodes**2 + x**2)))).sum(1, keepdim=True)


nets = nn.ModuleList([Mass(), Mass()])
layers = [module for module in nets.modules() if isinstance(module, nn.Linear)]
for layer, (matrix, bias) in zip(layers, work.layers()):
    layer.load_state_dict({"weight": tensor(matrix.T), "bias": tensor(bias)})
optimiser = torch.optim.Adam(nets.parameters(), 1e-4, fused=True)
switch = 0.2 * torch.sigmoid(100 * (T.detach() - 6 * TC))


def epoch() -> Tensor:
    electric, magnetic = nets[0](T), nets[1](T)
    p = 8 * bose(electric / T) + 16 * bose(magnetic / T)
    i = T * torch.autograd.grad(p.sum(), T, create_graph=True)[0]
    loss = ((p - pressure) ** 2 + (i - anomaly) ** 2 + switch * (electric / magnetic - 2) ** 2).mean()
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()
    return loss


first_loss = epoch().item()
gradient = torch.cat([part.flatten() for layer in layers for part in (layer.weight.grad.T, layer.bias.grad)])
seconds = min(timeit.repeat(epoch, number=args.epochs, repeat=args.repeats))
report({"seconds": seconds, **work.differences(first_loss, gradient.numpy())})
