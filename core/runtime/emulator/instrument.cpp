#include "runtime/emulator/instrument.h"

#include "runtime/emulator/memory.h"
#include "runtime/jit/thunk.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace heddle::runtime::emulator {
namespace {

/// What the macros of heddle_emulator.h have marked.
struct Annotations {
    std::vector<llvm::Function*> kernels;
    std::map<const llvm::Value*, int> launchBounds;
    std::vector<llvm::GlobalVariable*> shared;
};

Annotations takeAnnotations(llvm::Module& module) {
    Annotations found;
    llvm::GlobalVariable* table = module.getNamedGlobal("llvm.global.annotations");
    if (!table) return found;
    // A row holds the thing marked, the mark, a file, a line and the mark's arguments.
    for (llvm::Value* value : table->getInitializer()->operands()) {
        auto* row = llvm::cast<llvm::Constant>(value);
        llvm::Value* marked = row->getOperand(0);
        llvm::StringRef mark;
        llvm::getConstantStringInfo(row->getOperand(1), mark);
        if (mark == "kernel") found.kernels.push_back(llvm::cast<llvm::Function>(marked));
        if (mark == "shared") found.shared.push_back(llvm::cast<llvm::GlobalVariable>(marked));
        if (mark == "launch_bounds") {
            llvm::Constant* arguments =
                llvm::cast<llvm::GlobalVariable>(row->getOperand(4))->getInitializer();
            found.launchBounds[marked] =
                llvm::cast<llvm::ConstantInt>(arguments->getAggregateElement(0U))->getSExtValue();
        }
    }
    table->eraseFromParent();
    return found;
}

/// Keeps plain locals out of memory, so that each pointer leads back to where it came from.
void promoteLocals(llvm::Function& function) {
    std::vector<llvm::AllocaInst*> locals;
    for (llvm::Instruction& instruction : function.getEntryBlock())
        if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
            if (llvm::isAllocaPromotable(local)) locals.push_back(local);
    llvm::DominatorTree dominators(function);
    llvm::PromoteMemToReg(locals, dominators);
}

/// Every function and global that the kernel uses, itself or through the functions that it calls.
llvm::SetVector<const llvm::Value*> usedBy(const llvm::Function& kernel) {
    llvm::SetVector<const llvm::Value*> used;
    used.insert(&kernel);
    for (std::size_t next = 0; next < used.size(); ++next)
        if (const auto* function = llvm::dyn_cast<llvm::Function>(used[next]))
            for (const llvm::Instruction& instruction : llvm::instructions(function))
                for (const llvm::Value* operand : instruction.operands())
                    if (const auto* global =
                            llvm::dyn_cast<llvm::GlobalValue>(llvm::getUnderlyingObject(operand)))
                        used.insert(global);
    return used;
}

KernelFacts describeKernel(llvm::Function& kernel, Annotations& marks) {
    const llvm::SetVector<const llvm::Value*> used = usedBy(kernel);
    KernelFacts facts{.thunk = "heddle_thread." + kernel.getName().str(),
                      .launchBound = marks.launchBounds[&kernel],
                      .hasBarriers = used.contains(kernel.getParent()->getFunction("heddle_barrier"))};
    for (std::size_t index = 0; index < marks.shared.size(); ++index)
        if (used.contains(marks.shared[index])) facts.sharedArrays.push_back(index);
    return facts;
}

SharedArray moveToBuffer(llvm::GlobalVariable& array, std::size_t buffer) {
    llvm::Constant* address =
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(array.getContext()), Memory::addressOf(buffer));
    array.replaceAllUsesWith(llvm::ConstantExpr::getIntToPtr(address, array.getType()));
    const std::string qualified = llvm::demangle(array.getName());
    return {qualified.substr(qualified.rfind(':') + 1),
            array.getParent()->getDataLayout().getTypeAllocSize(array.getValueType())};
}

class AccessRewriter {
public:
    AccessRewriter(llvm::Module& module, std::vector<Site>& sites)
        : m_layout(module.getDataLayout()),
          m_code(module.getContext()),
          m_sites(sites),
          m_access(module.getOrInsertFunction("heddle_access", m_code.getPtrTy(), m_code.getInt32Ty(),
                                              m_code.getPtrTy(), m_code.getInt64Ty())),
          m_checkLocal(module.getOrInsertFunction("heddle_check_local", m_code.getVoidTy(),
                                                  m_code.getInt32Ty(), m_code.getInt64Ty(),
                                                  m_code.getInt64Ty())) {}

    void rewrite(llvm::Instruction& instruction) {
        m_code.SetInsertPoint(&instruction);
        if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
            route(load->getOperandUse(0), sizeOf(*load), load->getAlign(), false);
        if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
            route(store->getOperandUse(1), sizeOf(*store->getValueOperand()), store->getAlign(), true);
        // Clang copies a struct, such as a float4, with memcpy.
        if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction))
            route(copy->getRawSourceUse(), copy->getLength(), copy->getSourceAlign().valueOrOne(), false);
        if (auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction))
            route(fill->getRawDestUse(), fill->getLength(), fill->getDestAlign().valueOrOne(), true);
    }

private:
    llvm::Value* sizeOf(const llvm::Value& value) {
        return m_code.getInt64(m_layout.getTypeStoreSize(value.getType()));
    }

    void route(llvm::Use& pointer, llvm::Value* bytes, llvm::Align alignment, bool writes) {
        const llvm::DebugLoc& place = m_code.GetInsertPoint()->getDebugLoc();
        const int line = place ? static_cast<int>(place.getLine()) : 0;
        llvm::Value* object = llvm::getUnderlyingObject(pointer, 0);
        if (llvm::isa<llvm::GlobalVariable>(object)) return; // threadIdx, or a table of constants.
        if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(object)) {
            llvm::Value* size = m_code.getInt64(m_layout.getTypeAllocSize(local->getAllocatedType()));
            m_code.CreateCall(m_checkLocal, {m_code.getInt32(line),
                                             m_code.CreatePtrDiff(m_code.getInt8Ty(), pointer, local),
                                             m_code.CreateSub(size, bytes)});
            return;
        }
        pointer.set(m_code.CreateCall(m_access, {m_code.getInt32(m_sites.size()), pointer, bytes}));
        m_sites.push_back({line, writes, alignment.value()});
    }

    const llvm::DataLayout& m_layout;
    llvm::IRBuilder<> m_code;
    std::vector<Site>& m_sites;
    llvm::FunctionCallee m_access;
    llvm::FunctionCallee m_checkLocal;
};

} // namespace

Facts instrument(llvm::Module& module) {
    Facts facts;
    Annotations marks = takeAnnotations(module);
    std::vector<llvm::Instruction*> instructions;
    for (llvm::Function& function : module) {
        if (function.isDeclaration()) continue;
        promoteLocals(function);
        for (llvm::Instruction& instruction : llvm::instructions(function))
            instructions.push_back(&instruction);
    }
    for (llvm::Function* kernel : marks.kernels) {
        const KernelFacts& described = facts.kernels[kernel->getName().str()] =
            describeKernel(*kernel, marks);
        addThunk(*kernel, described.thunk);
    }
    for (llvm::GlobalVariable* array : marks.shared)
        facts.sharedArrays.push_back(moveToBuffer(*array, facts.sharedArrays.size()));

    AccessRewriter rewriter(module, facts.sites);
    for (llvm::Instruction* instruction : instructions) rewriter.rewrite(*instruction);
    llvm::StripDebugInfo(module);
    return facts;
}

} // namespace heddle::runtime::emulator
